"""What people do, a package each."""
