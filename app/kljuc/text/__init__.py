"""Characters to tokens and sentences, with offsets into the text as it was sent."""
