"""What Ključ knows of Croatian: lemmas, stems, noun phrases, names and inflection.

The word lists and exceptions are the text files in `data/`.
"""
