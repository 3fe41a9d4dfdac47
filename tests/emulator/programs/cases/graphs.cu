// Graphs, captured or built by hand.
#include "case.cuh"

static __global__ void add(int* value, int amount) { *value += amount; }
static __global__ void multiply(int* product, const int* factor) { *product *= *factor; }

static void launch(cudaGraph_t graph, cudaStream_t stream, int times = 1) {
  cudaGraphExec_t executable;
  expect(cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0), cudaSuccess);
  cudaGraphDestroy(graph);
  while (times-- > 0) cudaGraphLaunch(executable, stream);
  cudaStreamSynchronize(stream);
  cudaGraphExecDestroy(executable);
}

namespace capture_with_a_fork {
void run() {
  int* values = device_array(2, 1);
  int* result = pinned_array(1);
  const cudaStream_t first = new_stream(cudaStreamNonBlocking),
                     second = new_stream(cudaStreamNonBlocking);
  const cudaEvent_t forked = new_event(), joined = new_event();
  cudaDeviceSynchronize();
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  cudaEventRecord(forked, first);
  cudaStreamWaitEvent(second, forked);
  add<<<1, 1, 0, first>>>(values, 1);
  add<<<1, 1, 0, second>>>(values + 1, 2);
  cudaEventRecord(joined, second);
  cudaStreamWaitEvent(first, joined);
  multiply<<<1, 1, 0, first>>>(values, values + 1);
  cudaMemcpyAsync(result, values, sizeof(int), cudaMemcpyDeviceToHost, first);
  cudaGraph_t graph;
  expect(cudaStreamEndCapture(first, &graph), cudaSuccess);
  expect(fetch(values), 1);
  size_t nodes = 0;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  expect(nodes, 4);
  launch(graph, first, 2);
  expect(*result, 35);
}
const Case added("capture_with_a_fork", run);
}  // namespace capture_with_a_fork

namespace graph_by_hand {
void run() {
  int* value = unset_array(1);
  int* result = pinned_array(1);
  int amount = 3;
  void* arguments[] = {&value, &amount};
  const cudaMemsetParams fill = {value, 0, 1000, sizeof(int), 1, 1};
  const cudaKernelNodeParams kernel = {(void*)add, 1, 1, 0, arguments, nullptr};
  const cudaHostNodeParams twice = {[](void* number) { *static_cast<int*>(number) *= 2; }, result};
  cudaGraph_t graph;
  cudaGraphNode_t nodes[4];
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemsetNode(&nodes[0], graph, nullptr, 0, &fill);
  cudaGraphAddKernelNode(&nodes[1], graph, &nodes[0], 1, &kernel);
  cudaGraphAddMemcpyNode1D(&nodes[2], graph, &nodes[1], 1, result, value, sizeof(int),
                           cudaMemcpyDeviceToHost);
  cudaGraphAddHostNode(&nodes[3], graph, &nodes[2], 1, &twice);
  amount = 40;  // the node has its own copy
  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph);
  cudaGraphLaunch(executable, nullptr);
  cudaDeviceSynchronize();
  expect(*result, 2006);
  cudaGraphExecKernelNodeSetParams(executable, nodes[1], &kernel);
  cudaGraphLaunch(executable, nullptr);
  cudaDeviceSynchronize();
  expect(*result, 2080);
}
const Case added("graph_by_hand", run);
}  // namespace graph_by_hand

namespace missing_dependency {
__global__ void set(int* value, int to) {
  *value = to;  // fault: global-race
}
void run() {
  int* value = device_array(1);
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  for (int to : {1, 2}) {
    void* arguments[] = {&value, &to};
    const cudaKernelNodeParams kernel = {(void*)set, 1, 1, 0, arguments, nullptr};
    cudaGraphNode_t node;
    cudaGraphAddKernelNode(&node, graph, nullptr, 0, &kernel);
  }
  launch(graph, new_stream());
}
const Case added("missing_dependency", run);
}  // namespace missing_dependency

namespace default_stream_in_a_capture {
void run() {
  int* value = device_array(1);
  const cudaStream_t stream = new_stream();
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  add<<<1, 1>>>(value, 1);  // fault: invalid-launch
  cudaGraph_t graph;
  expect(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);
}
const Case added("default_stream_in_a_capture", run);
}  // namespace default_stream_in_a_capture

namespace wait_in_a_capture {
void run() {
  const cudaStream_t stream = new_stream();
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaStreamSynchronize(stream);  // fault: invalid-launch
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
}
const Case added("wait_in_a_capture", run);
}  // namespace wait_in_a_capture
