#pragma once

// Lets a header serve a kernel and its CPU twin alike, with or without the CUDA toolkit.

#ifdef __CUDACC__
#define FM_HOST_DEVICE __host__ __device__
#else
#define FM_HOST_DEVICE
#endif

using cudaStream_t = struct CUstream_st*;
