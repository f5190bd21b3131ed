"""`sitegen import` copies reviews into reviews/, and `sitegen enrich` adds facts about films.

An import has three steps. `gather.py` reads the source, which is the file, folder or zip that the
user names. `plan.py` compares it with the site, and then the plan is saved.

A `Copy` is an imported review on the site. An `Arrival` is a review that is being imported now. A
`Sighting` is what one source said about one review, stored as hashes.
"""
