"""Local stand-ins for every outside service, shared by the demo, tests and benchmarks."""
