"""Cyprus for reinforcement learning and game AI: the modules `batched`, `pettingzoo` and `openspiel`."""
