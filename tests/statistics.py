def assert_uniform(counts, kinds):
    """A chi-squared test at about 1 in 10,000, by the Wilson-Hilferty approximation."""
    assert len(counts) == kinds
    expected = sum(counts.values()) / kinds
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    spread = 2 / (9 * (kinds - 1))
    assert chi_squared < (kinds - 1) * (1 - spread + 3.72 * spread**0.5) ** 3
