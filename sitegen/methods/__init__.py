"""The methods that judge a whole review as positive or negative. `catalog.py` lists them."""
