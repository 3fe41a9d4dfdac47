// Graphs, strings, sorting and tables.
#include <algorithm>

#include "../arrays.cuh"

template <int Dimensions>
__global__ void assignClusters(const float* points, const float* centres, int* cluster, int n,
                               int k) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float best = 1e30f;
  int nearest = 0;
  for (int c = 0; c < k; ++c) {
    float distance = 0;
    for (int d = 0; d < Dimensions; ++d) {
      float difference = points[i * Dimensions + d] - centres[c * Dimensions + d];
      distance += difference * difference;
    }
    if (distance < best) {
      best = distance;
      nearest = c;
    }
  }
  cluster[i] = nearest;
}

// One level of a breadth-first search.
__global__ void expandFrontier(const int* starts, const int* targets, const int* frontier,
                               int count, int* visited, int* queue, int* queued) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  int node = frontier[i];
  for (int e = starts[node]; e < starts[node + 1]; ++e) {
    int target = targets[e];
    if (atomicExch(&visited[target], 1) == 0) queue[atomicAdd(queued, 1)] = target;
  }
}

__global__ void pullPageRank(const int* starts, const int* sources, const float* rank, float* next,
                             int nodes) {
  int node = blockIdx.x * blockDim.x + threadIdx.x;
  if (node >= nodes) return;
  float sum = 0;
  for (int e = starts[node]; e < starts[node + 1]; ++e) {
    int source = sources[e];
    sum += rank[source] / (starts[source + 1] - starts[source]);
  }
  next[node] = 0.15f / nodes + 0.85f * sum;
}

constexpr int kWordLength = 16;

__global__ void spellingDistances(const char* words, const int* lengths, const char* query,
                                  int queryLength, int* distances, int n) {
  int w = blockIdx.x * blockDim.x + threadIdx.x;
  if (w >= n) return;
  int length = lengths[w], row[kWordLength + 1];
  for (int j = 0; j <= length; ++j) row[j] = j;
  for (int i = 1; i <= queryLength; ++i) {
    int diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= length; ++j) {
      int replace = diagonal + (query[i - 1] != words[w * kWordLength + j - 1]);
      diagonal = row[j];
      row[j] = min(replace, min(row[j], row[j - 1]) + 1);
    }
  }
  distances[w] = row[length];
}

__global__ void countMotif(const char* genome, int n, const char* motif, int length, int* count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + length > n) return;
  int matched = 0;
  while (matched < length && genome[i + matched] == motif[matched]) ++matched;
  if (matched == length) atomicAdd(count, 1);
}

// One warp for each fingerprint.
__global__ void tanimotoScores(const unsigned long long* prints, const unsigned long long* query,
                               float* scores, int words) {
  int item = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  int both = 0, either = 0;
  for (int w = lane; w < words; w += 32) {
    unsigned long long bits = prints[item * words + w];
    both += __popcll(bits & query[w]);
    either += __popcll(bits | query[w]);
  }
  for (int mask = 16; mask > 0; mask >>= 1) {
    both += __shfl_xor_sync(0xffffffff, both, mask);
    either += __shfl_xor_sync(0xffffffff, either, mask);
  }
  if (lane == 0) scores[item] = static_cast<float>(both) / max(either, 1);
}

// Each thread merges two neighbouring sorted runs.
__global__ void mergeRuns(const int* in, int* out, int n, int run) {
  int begin = (blockIdx.x * blockDim.x + threadIdx.x) * 2 * run;
  if (begin >= n) return;
  int middle = min(begin + run, n), end = min(middle + run, n);
  int a = begin, b = middle;
  for (int k = begin; k < end; ++k) {
    if (a < middle && (b >= end || in[a] <= in[b]))
      out[k] = in[a++];
    else
      out[k] = in[b++];
  }
}

// Each block of 64 threads sorts 128 keys.
__global__ void oddEvenSortTiles(int* keys) {
  __shared__ int tile[128];
  int t = threadIdx.x;
  int* mine = keys + blockIdx.x * 128;
  tile[t] = mine[t];
  tile[t + 64] = mine[t + 64];
  __syncthreads();
  for (int phase = 0; phase < 128; ++phase) {
    int i = 2 * t + phase % 2;
    if (i < 127 && tile[i] > tile[i + 1]) {
      int larger = tile[i];
      tile[i] = tile[i + 1];
      tile[i + 1] = larger;
    }
    __syncthreads();
  }
  mine[t] = tile[t];
  mine[t + 64] = tile[t + 64];
}

// Linear probing; a slot of zero is empty.
__global__ void countDistinctKeys(const int* keys, int n, unsigned* slots, int* counts,
                                  unsigned capacity) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned key = keys[i] + 1, hash = key * 0x9e3779b1u;
  hash ^= hash >> 15;
  for (unsigned probe = 0; probe < capacity; ++probe) {
    unsigned slot = (hash + probe) % capacity;
    unsigned old = atomicCAS(&slots[slot], 0u, key);
    if (old == 0 || old == key) {
      atomicAdd(&counts[slot], 1);
      return;
    }
  }
}

struct Order {
  int region, day, quantity, cents;
};

__global__ void revenueByRegion(const Order* orders, int n, int lastDay, int* revenue) {
  __shared__ int totals[32];
  if (threadIdx.x < 32) totals[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    if (orders[i].day <= lastDay)
      atomicAdd(&totals[orders[i].region], orders[i].quantity * orders[i].cents);
  }
  __syncthreads();
  if (threadIdx.x < 32) atomicAdd(&revenue[threadIdx.x], totals[threadIdx.x]);
}

// Complete trees, each stored as a heap.
__global__ void forestPredict(const float* samples, int features, const int* splitFeature,
                              const float* values, int trees, int depth, float* prediction) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int tree = 0; tree < trees; ++tree) {
    int base = tree << (depth + 1), node = 1;
    for (int level = 0; level < depth; ++level)
      node = 2 * node + (samples[i * features + splitFeature[base + node]] > values[base + node]);
    sum += values[base + node];
  }
  prediction[i] = sum / trees;
}

__global__ void collatzLengths(int* lengths, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned long long value = i + 1;
  int steps = 0;
  for (; value != 1 && steps < 1000; ++steps) value = value % 2 ? 3 * value + 1 : value / 2;
  lengths[i] = steps;
}

DeviceArray<char> randomLetters(int count, unsigned seed, unsigned alphabet) {
  return randomArray<char>(count, seed,
                           [=](unsigned bits) { return static_cast<char>('a' + bits % alphabet); });
}

int main() {
  auto points = randomReals(40000 * 8, 1), centres = randomReals(12 * 8, 2);
  DeviceArray<int> cluster(40000);
  assignClusters<8><<<157, 256>>>(points, centres, cluster, 40000, 12);

  constexpr int nodes = 100000, frontierSize = 12500;
  std::mt19937 generator(3);
  std::vector<int> hostStarts(nodes + 1), hostFrontier, hostVisited(nodes);
  for (int i = 0; i < nodes; ++i)
    hostStarts[i + 1] = hostStarts[i] + 1 + static_cast<int>(generator() % 16);
  for (int i = 0; i < frontierSize; ++i) {
    hostFrontier.push_back(8 * i + static_cast<int>(generator() % 8));
    hostVisited[hostFrontier.back()] = 1;
  }
  DeviceArray<int> starts(hostStarts), frontier(hostFrontier), visited(hostVisited), queue(nodes),
      queued(1);
  auto links = randomInts(hostStarts.back(), 4, nodes);
  expandFrontier<<<(frontierSize + 127) / 128, 128>>>(starts, links, frontier, frontierSize,
                                                      visited, queue, queued);

  auto rank = randomReals(nodes, 5, 0, 2.0f / nodes);
  DeviceArray<float> nextRank(nodes);
  pullPageRank<<<(nodes + 255) / 256, 256>>>(starts, links, rank, nextRank, nodes);

  auto words = randomLetters(10240 * kWordLength, 6, 26), query = randomLetters(10, 7, 26);
  auto lengths =
      randomArray<int>(10240, 8, [](unsigned bits) { return static_cast<int>(3 + bits % 14); });
  DeviceArray<int> distances(10240);
  spellingDistances<<<80, 128>>>(words, lengths, query, 10, distances, 10240);

  constexpr int bases = 1500000;
  auto genome = randomLetters(bases, 9, 4), motif = randomLetters(7, 10, 4);
  DeviceArray<int> matches(1);
  countMotif<<<(bases + 1023) / 1024, 1024>>>(genome, bases, motif, 7, matches);

  auto bits = randomArray<unsigned>(2 * 64 * 16384, 11, [](unsigned value) { return value; });
  DeviceArray<float> scores(16384);
  tanimotoScores<<<2048, 256>>>(bits.as<unsigned long long>(), bits.as<unsigned long long>(),
                                scores, 64);

  constexpr int items = 1 << 19, run = 32;
  std::vector<int> hostRuns(items);
  for (int& value : hostRuns) value = static_cast<int>(generator() >> 1);
  for (int i = 0; i < items; i += run) std::sort(hostRuns.begin() + i, hostRuns.begin() + i + run);
  DeviceArray<int> runs(hostRuns), merged(items);
  mergeRuns<<<items / (2 * run) / 128, 128>>>(runs, merged, items, run);

  auto unsorted = randomInts(200 * 128, 12, 1000000);
  oddEvenSortTiles<<<200, 64>>>(unsorted);

  auto keys = randomInts(300000, 13, 150000);
  DeviceArray<unsigned> slots(300007);
  DeviceArray<int> counts(300007);
  countDistinctKeys<<<1172, 256>>>(keys, 300000, slots, counts, 300007);

  auto orders = randomInts(4 * 1000000, 14, 32);
  DeviceArray<int> revenue(32);
  revenueByRegion<<<256, 256>>>(orders.as<Order>(), 1000000, 20, revenue);

  auto samples = randomReals(8192 * 24, 15), values = randomReals(20 * 512, 16);
  auto splitFeature = randomInts(20 * 512, 17, 24);
  DeviceArray<float> prediction(8192);
  forestPredict<<<64, 128>>>(samples, 24, splitFeature, values, 20, 8, prediction);

  DeviceArray<int> steps(50000);
  collatzLengths<<<196, 256>>>(steps, 50000);

  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
