"""Find opinions on aspects, with a neural network or with the rules of Singh et al. 2014."""
