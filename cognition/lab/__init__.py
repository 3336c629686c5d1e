"""The pages in which a person reviews and governs their mind."""
