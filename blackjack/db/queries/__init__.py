"""Every query, by subject. They stay together because they join across features."""
