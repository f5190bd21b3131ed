"""Fill in what movie.toml lacks, from a table, IMDb's dumps or TMDB."""
