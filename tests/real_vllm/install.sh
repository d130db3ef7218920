#!/bin/sh
# Usage: install.sh PYTHON FOLDER. Makes an environment that runs vLLM on an x86-64 CPU.
# PyPI's torch is built for CUDA: let pip find the CPU build, as docs/development.md says.
set -eu
"$1" -m venv --clear "$2"
"$2/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps --no-compile \
    --requirement "$(dirname "$0")/requirements.txt"
packages=$("$2/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')

# vLLM finds its platform from the version of a distribution named vllm.
mkdir "$packages/vllm-0.30.0+cpu.dist-info"
printf 'Metadata-Version: 2.1\nName: vllm\nVersion: 0.30.0+cpu\n' \
    > "$packages/vllm-0.30.0+cpu.dist-info/METADATA"

# PyPI's torchvision cannot load its operators beside a CPU torch. Qwen's processor uses none.
: > "$packages/torchvision/_meta_registrations.py"
