"""What a project stores: settings, dictionaries and dismissals, and their files."""
