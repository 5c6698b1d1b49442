"""What `tune` and `train` share: trying a bot that has learnt on deals that it never learnt from."""
