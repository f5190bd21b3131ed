"""`sitegen import`: gather reviews by movie from other people's formats, then store what is new."""
