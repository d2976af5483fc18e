"""Usage: time_wgpu.py LIBRARY SHADER. Prints the seconds that wgpu-native 27 takes to read it."""

import ctypes
import sys
import timeit
from ctypes import c_char_p, c_size_t, c_uint32, c_void_p
from pathlib import Path

ALLOW_SPONTANEOUS_CALLBACK = 3
WGSL_SOURCE = 2

# The message that follows the handle is passed as two words.
Callback = ctypes.CFUNCTYPE(None, c_uint32, c_void_p, c_void_p, c_size_t, c_void_p, c_void_p)


class CallbackInfo(ctypes.Structure):
    _fields_ = [("next", c_void_p), ("mode", c_uint32), ("call", Callback), ("data", c_void_p * 2)]


class Source(ctypes.Structure):
    _fields_ = [("next", c_void_p), ("kind", c_uint32), ("text", c_char_p), ("size", c_size_t)]


class ModuleDescriptor(ctypes.Structure):
    _fields_ = [("source", ctypes.POINTER(Source)), ("label", c_char_p), ("size", c_size_t)]


def request(library: ctypes.CDLL, function: str, parent: c_void_p) -> c_void_p:
    handles: list[int] = []
    callback = Callback(lambda status, handle, *rest: handles.append(handle))
    getattr(library, function)(
        parent, None, CallbackInfo(None, ALLOW_SPONTANEOUS_CALLBACK, callback)
    )
    return c_void_p(handles[0])


def main() -> None:
    """A shader that wgpu refuses ends the process."""
    wgpu = ctypes.CDLL(sys.argv[1])
    wgpu.wgpuCreateInstance.restype = c_void_p
    adapter = request(wgpu, "wgpuInstanceRequestAdapter", c_void_p(wgpu.wgpuCreateInstance(None)))
    device = request(wgpu, "wgpuAdapterRequestDevice", adapter)
    text = Path(sys.argv[2]).read_bytes()
    descriptor = ModuleDescriptor(ctypes.pointer(Source(None, WGSL_SOURCE, text, len(text))))

    def create() -> None:
        wgpu.wgpuDeviceCreateShaderModule(device, ctypes.byref(descriptor))

    print(min(timeit.repeat(create, number=1, repeat=20)))


if __name__ == "__main__":
    main()
