"""Other people's files and services into reviews/: `sitegen import` and `sitegen enrich`."""
