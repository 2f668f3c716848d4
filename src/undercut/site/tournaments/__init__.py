"""Club nights: round robins and Swisses that run themselves."""
