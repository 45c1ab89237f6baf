//! Human techniques: ratings, hints and explanations.
