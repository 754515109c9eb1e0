printWidth: 100
# No comma ends the arguments of a call: old-browser.js and too-old-for-app.js must run in browsers
# that refuse one.
trailingComma: es5
