"""Games that are saved as they are played: in a journal on disk, or in a store in a database."""
