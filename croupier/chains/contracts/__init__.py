"""The Survivor and Ruglette contracts, and how to deploy, check, call and read them."""
