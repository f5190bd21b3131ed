"""Count the opinions in reviews into each movie's scores, labels, ratings and similar movies."""
