# Apart from pp_link, so that libparapet never replaces a function of the C library in a game.
pp_library(pp_express POSIX USES pp_link)
