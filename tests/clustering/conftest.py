import pytest

TOPICS = ("Polityka", "Astronomia", "Zwierzęta", "Medycyna", "Muzyka")


@pytest.fixture
def topics(example):
    """The topic of each of the example's articles, by id."""
    rows = example.sql("SELECT article_id, name FROM categories ORDER BY article_id")
    return {article: name for article, name in rows if name in TOPICS}
