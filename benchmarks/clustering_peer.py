"""scikit-learn's usual recipe from text to named clusters: TF-IDF, LSA, k-means, leading terms.

python benchmarks/clustering_peer.py TEXTS.jsonl CLUSTERS [SEED]

Prints the labels and the names as JSON.
"""

import json
import sys
from pathlib import Path

from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize


def named_clusters(texts: list[str], count: int, seed: int = 0) -> dict[str, list]:
    vectorizer = TfidfVectorizer(min_df=2)
    svd = TruncatedSVD(100, random_state=seed)
    points = normalize(svd.fit_transform(vectorizer.fit_transform(texts)))
    kmeans = KMeans(count, random_state=seed).fit(points)
    terms = vectorizer.get_feature_names_out()
    leading = svd.inverse_transform(kmeans.cluster_centers_).argsort()[:, :-4:-1]
    return {"labels": kmeans.labels_.tolist(), "names": [", ".join(terms[row]) for row in leading]}


if __name__ == "__main__":
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        texts = [json.loads(line) for line in lines]
    print(json.dumps(named_clusters(texts, *map(int, sys.argv[2:]))))
