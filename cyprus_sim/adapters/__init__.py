"""Cyprus for reinforcement learning and game AI: `batched`, `gymnasium`, `pettingzoo` and `openspiel`."""
