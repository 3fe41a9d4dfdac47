// Simulations and numerical methods.
#include "../arrays.cuh"

__global__ void heatCubeStep(const double* now, double* next, int n, double alpha) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1) return;
  int i = (z * n + y) * n + x;
  next[i] = now[i] + alpha * (now[i - 1] + now[i + 1] + now[i - n] + now[i + n] + now[i - n * n] +
                              now[i + n * n] - 6 * now[i]);
}

__global__ void lifeOnTorus(const int* cells, int* next, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  int alive = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      if (dx != 0 || dy != 0)
        alive += cells[(y + dy + height) % height * width + (x + dx + width) % width];
  next[y * width + x] = alive == 3 || (alive == 2 && cells[y * width + x]);
}

// Uniform in (0, 1].
__device__ float nextUniform(unsigned& state) {
  state = state * 1664525u + 1013904223u;
  return ((state >> 8) + 1) * 0x1p-24f;
}

__global__ void asianOptionPaths(float* payoff, int days, float strike, float drift,
                                 float volatility) {
  unsigned path = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned state = path * 2654435761u + 7;
  float price = 100, sum = 0;
  for (int day = 0; day < days; ++day) {
    float radius = sqrtf(-2 * logf(nextUniform(state)));
    price *= expf(drift + volatility * radius * cosf(6.2831853f * nextUniform(state)));
    sum += price;
  }
  payoff[path] = fmaxf(sum / days - strike, 0.0f);
}

// Lennard-Jones forces from a list of neighbours.
__global__ void neighbourForces(const float4* atoms, const int* neighbours, float3* forces, int n,
                                int perAtom, float cutoff2) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float4 self = atoms[i];
  float3 force = {0, 0, 0};
  for (int k = 0; k < perAtom; ++k) {
    float4 other = atoms[neighbours[k * n + i]];
    float dx = self.x - other.x, dy = self.y - other.y, dz = self.z - other.z;
    float r2 = dx * dx + dy * dy + dz * dz + 0.1f;
    if (r2 < cutoff2) {
      float inverse6 = 1 / (r2 * r2 * r2);
      float scale = 24 * inverse6 * (2 * inverse6 - 1) / r2;
      force.x += scale * dx;
      force.y += scale * dy;
      force.z += scale * dz;
    }
  }
  forces[i] = force;
}

struct Sphere {
  float x, y, z, size;
};

__global__ void shadeSpheres(const Sphere* spheres, int count, float* image, int side) {
  int px = blockIdx.x * blockDim.x + threadIdx.x;
  int py = blockIdx.y * blockDim.y + threadIdx.y;
  float dx = 2.0f * px / side - 1, dy = 2.0f * py / side - 1;
  float dz = rsqrtf(dx * dx + dy * dy + 1);
  dx *= dz;
  dy *= dz;
  float nearest = 1e30f, shade = 0.1f;
  for (int k = 0; k < count; ++k) {
    Sphere s = spheres[k];
    float z = s.z + 12, radius = 1 + 0.1f * s.size;
    float along = s.x * dx + s.y * dy + z * dz;
    float discriminant = along * along - (s.x * s.x + s.y * s.y + z * z) + radius * radius;
    if (discriminant <= 0) continue;
    float t = along - sqrtf(discriminant);
    if (t > 0 && t < nearest) {
      nearest = t;
      shade = fmaxf((t * dy - s.y) / radius, 0.2f);
    }
  }
  image[py * side + px] = shade;
}

// Each block of 128 threads transforms 256 points.
__global__ void batchedFft256(float2* signals) {
  __shared__ float2 points[256];
  float2* signal = signals + blockIdx.x * 256;
  int t = threadIdx.x;
  for (int i = t; i < 256; i += 128) points[__brev(i) >> 24] = signal[i];
  __syncthreads();
  for (int span = 1; span < 256; span *= 2) {
    int k = t % span, low = t / span * 2 * span + k;
    float s, c;
    sincosf(-3.14159265f * k / span, &s, &c);
    float2 a = points[low], b = points[low + span];
    float2 turned = make_float2(c * b.x - s * b.y, s * b.x + c * b.y);
    points[low] = make_float2(a.x + turned.x, a.y + turned.y);
    points[low + span] = make_float2(a.x - turned.x, a.y - turned.y);
    __syncthreads();
  }
  for (int i = t; i < 256; i += 128) signal[i] = points[i];
}

// Thomas's algorithm on interleaved systems whose off-diagonals are -1.
__global__ void solveTridiagonals(const float* diagonal, float* rhs, float* scratch, int systems,
                                  int length) {
  int s = blockIdx.x * blockDim.x + threadIdx.x;
  if (s >= systems) return;
  float c = 0, d = 0;
  for (int k = 0; k < length; ++k) {
    int i = k * systems + s;
    float pivot = diagonal[i] + c;
    scratch[i] = c = -1 / pivot;
    rhs[i] = d = (rhs[i] + d) / pivot;
  }
  for (int k = length - 2; k >= 0; --k) {
    int i = k * systems + s;
    rhs[i] -= scratch[i] * rhs[i + systems];
  }
}

__global__ void keplerNewton(const double* meanAnomaly, const double* eccentricity, double* anomaly,
                             int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double m = meanAnomaly[i], e = eccentricity[i], guess = m;
  for (int round = 0; round < 20; ++round) {
    double change = (guess - e * sin(guess) - m) / (1 - e * cos(guess));
    guess -= change;
    if (fabs(change) < 1e-10) break;
  }
  anomaly[i] = guess;
}

// Cloud-in-cell weighting on a periodic grid.
__global__ void depositCharge(const float2* positions, float* grid, int n, int side) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float2 p = positions[i];
  int x = static_cast<int>(p.x), y = static_cast<int>(p.y);
  float fx = p.x - x, fy = p.y - y;
  int right = (x + 1) % side, below = (y + 1) % side;
  atomicAdd(&grid[y * side + x], (1 - fx) * (1 - fy));
  atomicAdd(&grid[y * side + right], fx * (1 - fy));
  atomicAdd(&grid[below * side + x], (1 - fx) * fy);
  atomicAdd(&grid[below * side + right], fx * fy);
}

__global__ void eliminateBelowPivot(double* matrix, int n, int pivot) {
  int col = pivot + 1 + blockIdx.x * blockDim.x + threadIdx.x;
  int row = pivot + 1 + blockIdx.y * blockDim.y + threadIdx.y;
  if (row < n && col < n)
    matrix[row * n + col] -=
        matrix[row * n + pivot] / matrix[pivot * n + pivot] * matrix[pivot * n + col];
}

__device__ double2 pendulumSlope(double angle, double speed) {
  return make_double2(speed, -9.81 * sin(angle) - 0.1 * speed);
}

__global__ void pendulumRungeKutta(double2* states, int steps, double h) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double2 s = states[i];
  for (int step = 0; step < steps; ++step) {
    double2 a = pendulumSlope(s.x, s.y);
    double2 b = pendulumSlope(s.x + h / 2 * a.x, s.y + h / 2 * a.y);
    double2 c = pendulumSlope(s.x + h / 2 * b.x, s.y + h / 2 * b.y);
    double2 d = pendulumSlope(s.x + h * c.x, s.y + h * c.y);
    s.x += h / 6 * (a.x + 2 * b.x + 2 * c.x + d.x);
    s.y += h / 6 * (a.y + 2 * b.y + 2 * c.y + d.y);
  }
  states[i] = s;
}

// Simpson's rule for the area under a bell curve.
__global__ void simpsonIntegral(double* area, int intervals, double h) {
  __shared__ double partial[256];
  double sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i <= intervals; i += gridDim.x * blockDim.x) {
    double x = i * h;
    sum += (i == 0 || i == intervals ? 1 : i % 2 ? 4 : 2) * exp(-x * x);
  }
  partial[threadIdx.x] = sum;
  __syncthreads();
  for (unsigned stride = 128; stride > 0; stride /= 2) {
    if (threadIdx.x < stride) partial[threadIdx.x] += partial[threadIdx.x + stride];
    __syncthreads();
  }
  if (threadIdx.x == 0) atomicAdd(area, partial[0] * h / 3);
}

int main() {
  auto heat = randomReals<double>(96 * 96 * 96, 1);
  DeviceArray<double> nextHeat(96 * 96 * 96);
  heatCubeStep<<<dim3(12, 12, 12), dim3(8, 8, 8)>>>(heat, nextHeat, 96, 0.1);

  auto cells = randomInts(800 * 800, 2, 2);
  DeviceArray<int> nextCells(800 * 800);
  lifeOnTorus<<<dim3(25, 25), dim3(32, 32)>>>(cells, nextCells, 800, 800);

  DeviceArray<float> payoff(32768);
  asianOptionPaths<<<128, 256>>>(payoff, 64, 100, 0.0001f, 0.012f);

  auto atoms = randomReals(4 * 32000, 3, 0, 5);
  auto neighbours = randomInts(32000 * 48, 4, 32000);
  DeviceArray<float3> forces(32000);
  neighbourForces<<<250, 128>>>(atoms.as<float4>(), neighbours, forces, 32000, 48, 9);

  auto spheres = randomReals(4 * 12, 5, -6, 6);
  DeviceArray<float> image(384 * 384);
  shadeSpheres<<<dim3(48, 48), dim3(8, 8)>>>(spheres.as<Sphere>(), 12, image, 384);

  auto signals = randomReals(2 * 256 * 1024, 6, -1, 1);
  batchedFft256<<<1024, 128>>>(signals.as<float2>());

  auto diagonal = randomReals(4096 * 96, 7, 3, 4), rhs = randomReals(4096 * 96, 8);
  DeviceArray<float> scratch(4096 * 96);
  solveTridiagonals<<<64, 64>>>(diagonal, rhs, scratch, 4096, 96);

  constexpr int orbits = 300000;
  auto mean = randomReals<double>(orbits, 9, 0, 6.28f),
       eccentricity = randomReals<double>(orbits, 10, 0, 0.8f);
  DeviceArray<double> anomaly(orbits);
  keplerNewton<<<(orbits + 255) / 256, 256>>>(mean, eccentricity, anomaly, orbits);

  constexpr int particles = 400000;
  auto positions = randomReals(2 * particles, 11, 0, 256);
  DeviceArray<float> charge(256 * 256);
  depositCharge<<<(particles + 255) / 256, 256>>>(positions.as<float2>(), charge, particles, 256);

  auto matrix = randomReals<double>(1200 * 1200, 12, 1, 2);
  eliminateBelowPivot<<<dim3(75, 75), dim3(16, 16)>>>(matrix, 1200, 3);

  auto pendulums = randomReals<double>(2 * 8192, 13, -2, 2);
  pendulumRungeKutta<<<64, 128>>>(pendulums.as<double2>(), 50, 0.01);

  DeviceArray<double> area(1);
  simpsonIntegral<<<200, 256>>>(area, 3000000, 1e-6);

  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
