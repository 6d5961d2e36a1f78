#pragma once

// Lets a header serve a kernel and its CPU twin alike, with or without the CUDA toolkit.

#ifdef __CUDACC__
#define FM_HOST_DEVICE __host__ __device__
#define FM_INLINE __host__ __device__ __forceinline__
#else
#define FM_HOST_DEVICE
#define FM_INLINE inline
#endif

// An array stays in registers only if every loop over it is unrolled.
#ifdef __CUDA_ARCH__
#define FM_UNROLL _Pragma("unroll")
#else
#define FM_UNROLL
#endif

using cudaStream_t = struct CUstream_st*;
