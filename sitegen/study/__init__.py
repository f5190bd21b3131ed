"""The comparison of methods: its plan, its experiments and its recorded results."""
