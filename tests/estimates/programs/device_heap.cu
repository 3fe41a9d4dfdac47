// One store of a warp goes to memory that lane 0 keeps, and that the other lanes free.
__device__ int* kept;

__global__ void store_and_free() {
  int* own = new int;
  *own = 1;
  if (threadIdx.x == 0) {
    kept = own;
  } else {
    delete own;
  }
}

__global__ void free_last() { delete kept; }

int main() {
  store_and_free<<<1, 32>>>();
  free_last<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
