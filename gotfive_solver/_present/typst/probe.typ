// Some words alone, to learn whether the fonts can draw them.
#import "pieces.typ": *
#show: printed
#own-words(data.title) #strong(own-words(data.title)) #emph(own-words(data.title))
