"""What /reserves shows, and the proofs that its button leads to."""
