#!/bin/sh
# Build a wheel of gensim, which the `variational` engine needs. It takes a C++ compiler.
#
#     deploy/build_gensim.sh PYTHON FOLDER
#
# gensim 4.4 has no wheel for Python 3.14 or later, and the C files in its source archive are too
# old to compile there, so Cython writes them anew. The archive lacks the source of one module, for
# edit distances, which is left out.
set -eu
python=$1 wheels=$2 source=$(mktemp -d)
trap 'rm -rf "$source"' EXIT

"$python" -m pip download --quiet --no-deps --no-binary gensim --dest "$source" gensim==4.4.0
tar -xzf "$source"/*.tar.gz -C "$source" --strip-components 1
find "$source/gensim" \( -name '*.c' -o -name '*.cpp' \) -delete
sed -i.orig '/fastss/d' "$source/setup.py"
sed -i.orig '/levenshtein/d' "$source/gensim/similarities/__init__.py"
CFLAGS=-O1 CXXFLAGS=-O1 "$python" -m pip wheel --quiet --no-deps --wheel-dir "$wheels" "$source"
