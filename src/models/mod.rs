//! Problems ready to solve: queens, Langford pairs and tilings.
