"""Reading prose from TOML. Private: each game exports its own `Pack` and `load_pack`."""
