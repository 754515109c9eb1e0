"""The web page on which a game is played: its screens, and what each tap does.

Its Python has no network code. A *host* passes it requests: `_server` for `serve`, or `_browser`
for the phone app. Start with `page.py`.
"""
