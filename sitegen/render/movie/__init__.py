"""Prepare what one movie's page shows: its charts, its quotes and its reviews."""
