"""The lessons: their settings, examples, pictures, arithmetic and words, and the parts they are made of."""
