"""What runs beside student code. It imports nothing trusted, and nothing that it says is believed."""
