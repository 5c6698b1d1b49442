"""Lists of rules that a person can follow: the rules to choose from, the search, and a bot for any list."""
