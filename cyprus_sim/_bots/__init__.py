"""The bot contract: writing, compiling, finding and calling bots."""
