"""The mathematics. Each formula stands once and serves exact fractions and float arrays alike."""
