"""What the page of one movie shows: its bars, its quotes and its reviews."""
