"""Takes pending signals to Temporal, with the labels by which operators find a workflow."""
