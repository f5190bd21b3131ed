"""The study: the experiments that measure each method, for the methods page of a site."""
