"""Builds steps 12.2, 12.3 and 12.6, and loads them into PyTorch as torch.ops.course.*."""

import os
from pathlib import Path

CHAPTER = Path(__file__).resolve().parents[1]
ROOT = CHAPTER.parents[1]
WORKSPACE = Path(os.environ.get("COURSE_WORKSPACE", ROOT / "workspace"))
SOLUTIONS = ROOT / "solutions"
STEP_FILES = ("step2_online.cu", "step3_layer_norm.cu", "step6_tensor_cores.cu")


class Unavailable(Exception):
    """Something that the operators need is missing. The message says what."""


def step_files(folder: Path) -> list[Path]:
    """The three files, in a workspace or in a folder that holds them directly."""
    if (folder / CHAPTER.name).is_dir():
        folder /= CHAPTER.name
    for name in STEP_FILES:
        if not (folder / name).is_file():
            raise Unavailable(
                f"there is no {folder / name}. `./course check 12.2` creates the workspace, "
                "and --solutions uses the finished steps."
            )
    return [folder / name for name in STEP_FILES]


def load(folder: Path = WORKSPACE) -> None:
    """Call it once. PyTorch keeps the build, and compiles again only what has changed."""
    sources = [CHAPTER / "pytorch/operators.cpp", *step_files(folder)]
    try:
        import torch
        from torch.utils import cpp_extension
    except ImportError as error:
        raise Unavailable(f"this needs PyTorch: pip install torch ninja ({error})") from error
    if torch.__version__ < (2, 10):
        raise Unavailable(f"this needs PyTorch 2.10 or later, not {torch.__version__}")
    if not torch.cuda.is_available() or torch.cuda.get_device_capability() < (8, 0):
        raise Unavailable("PyTorch finds no GPU of compute capability 8.0 or later")
    if cpp_extension.CUDA_HOME is None:
        raise Unavailable("PyTorch finds no CUDA Toolkit. Put nvcc on the PATH, or set CUDA_HOME.")

    # PyTorch turns off the conversions and operators of half, which the steps may use.
    half_features = ("HALF_OPERATORS", "HALF_CONVERSIONS", "HALF2_OPERATORS")
    try:
        cpp_extension.load(
            name="course_operators",
            sources=[str(source) for source in sources],
            extra_include_paths=[str(CHAPTER), str(CHAPTER / "given"), str(ROOT / "common")],
            # The version is 2.10: the library then uses nothing newer, and loads in later ones.
            extra_cflags=["-std=c++20", "-DUSE_CUDA", "-DTORCH_TARGET_VERSION=0x020a000000000000"],
            extra_cuda_cflags=["-std=c++20", *(f"-U__CUDA_NO_{each}__" for each in half_features)],
            is_python_module=False,
        )
    except (RuntimeError, OSError) as error:
        raise Unavailable(f"the operators could not be built:\n{error}") from error

    # torch.compile runs an operator on tensors without data, to learn the shape of its result.
    def like_first(first: torch.Tensor, *_: object) -> torch.Tensor:
        return first.new_empty(first.shape)

    for name in ("softmax", "layer_norm", "attention"):
        torch.library.register_fake(f"course::{name}", like_first)
