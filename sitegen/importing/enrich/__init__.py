"""Fill in what each film's movie.toml lacks, from a table, IMDb's data files or TMDB."""
