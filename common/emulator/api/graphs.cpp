// Building graphs by hand, and launching them.
#include "emulator/api/graphs.hpp"

#include <map>

struct CUgraphExec_st : CUgraph_st {};

namespace emu {
namespace {

// Graphs and executable graphs alike.
std::set<const CUgraph_st*>& live_graphs() {
  static auto& graphs = *new std::set<const CUgraph_st*>;
  return graphs;
}

template <typename Body>
cudaError_t graph_call(const CUgraph_st* graph, Body body) {
  return api_call(
      [&](Site) { return live_graphs().contains(graph) ? body() : cudaErrorInvalidValue; });
}

bool holds(const CUgraph_st& graph, cudaGraphNode_t node) {
  return std::ranges::any_of(graph.nodes,
                             [&](const CUgraphNode_st& each) { return &each == node; });
}

// Each node after those that it depends on. The nodes of a cycle are left out.
std::vector<const CUgraphNode_st*> in_order(const CUgraph_st& graph) {
  std::vector<const CUgraphNode_st*> order;
  std::vector<bool> is_placed(graph.nodes.size());
  for (size_t before = SIZE_MAX; before != order.size();) {
    before = order.size();
    for (const CUgraphNode_st& node : graph.nodes) {
      if (is_placed[node.index] ||
          !std::ranges::all_of(node.dependencies,
                               [&](size_t index) -> bool { return is_placed[index]; }))
        continue;
      is_placed[node.index] = true;
      order.push_back(&node);
    }
  }
  return order;
}

Stream& side_stream(size_t number) {
  static auto& created = *new std::vector<Stream*>;
  while (created.size() <= number) created.push_back(&streams().create(false));
  return *created[number];
}

// Branches go into streams of their own, so a missing dependency shows as a race.
cudaError_t replay(const CUgraph_st& graph, Stream& stream) {
  static size_t side_streams_in_use = 0;  // by the graphs that this one is a child of, too
  const size_t in_use_before = side_streams_in_use;
  streams().catch_up(stream);
  const StreamClock start = stream.clock;
  std::vector<StreamClock> done(graph.nodes.size());
  std::map<size_t, Stream*> ends;  // the streams by their last node
  cudaError_t error = cudaSuccess;
  const bool is_child = std::exchange(timeline().replays_graph, true);
  for (const CUgraphNode_st* node : in_order(graph)) {
    const auto last = std::ranges::find_if(node->dependencies,
                                           [&](size_t index) { return ends.contains(index); });
    Stream& branch = last != node->dependencies.end() ? *ends.extract(*last).mapped()
                     : ends.empty()                   ? stream
                                                      : side_stream(side_streams_in_use++);
    branch.clock.join(start);
    for (const size_t index : node->dependencies) branch.clock.join(done[index]);
    for (const Work& work : node->work) {
      if (error == cudaSuccess) error = work.queue(branch, work.site);
    }
    done[node->index] = branch.clock;
    ends[node->index] = &branch;
  }
  timeline().replays_graph = is_child;
  timeline().host_calls();
  for (const auto& [index, branch] : ends) stream.clock.join(done[index]);
  streams().extend_span(stream, 0);
  side_streams_in_use = in_use_before;
  return error;
}

cudaError_t queue_graph(const CUgraph_st* graph, cudaStream_t handle) {
  const HostLock lock;
  if (!live_graphs().contains(graph)) return api_call([](Site) { return cudaErrorInvalidValue; });
  return work_call(handle, cudaGraphNodeTypeGraph,
                   [copy = *graph](Stream& stream, Site) { return replay(copy, stream); });
}

template <typename Graph>
cudaError_t destroy(Graph* graph) {
  return graph_call(graph, [&] {
    live_graphs().erase(graph);
    delete graph;
    return cudaSuccess;
  });
}

}  // namespace

cudaGraph_t new_graph(CUgraph_st contents) {
  auto* graph = new CUgraph_st(std::move(contents));
  live_graphs().insert(graph);
  return graph;
}

std::optional<std::vector<Work>>& collected_work() {
  static thread_local auto& work = *new std::optional<std::vector<Work>>;
  return work;
}

void collect_work() { collected_work().emplace(); }

cudaError_t add_collected(cudaError_t status, cudaGraphNode_t* node, cudaGraph_t graph,
                          const cudaGraphNode_t* dependencies, size_t count) {
  const std::vector<Work> work = std::exchange(collected_work(), {}).value_or(std::vector<Work>{});
  return status != cudaSuccess ? status : graph_call(graph, [&] {
    std::set<size_t> earlier;
    for (cudaGraphNode_t dependency : std::span(dependencies, count)) {
      if (!holds(*graph, dependency)) return cudaErrorInvalidValue;
      earlier.insert(dependency->index);
    }
    return answer(node, &graph->add(work, earlier));
  });
}

cudaError_t put_collected(cudaError_t status, cudaGraphNode_t node, cudaGraphExec_t in_copy) {
  const std::vector<Work> work = std::exchange(collected_work(), {}).value_or(std::vector<Work>{});
  return status != cudaSuccess ? status : api_call([&](Site) {
    if (node == nullptr || (in_copy != nullptr && node->index >= in_copy->nodes.size()))
      return cudaErrorInvalidValue;
    (in_copy != nullptr ? in_copy->nodes[node->index] : *node).work = work;
    return cudaSuccess;
  });
}

cudaError_t queue_child_graph(cudaGraph_t child) { return queue_graph(child, nullptr); }

}  // namespace emu

inline namespace emu_device {

using emu::answer, emu::api_call, emu::graph_call, emu::Site;

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned /*flags*/) {
  return api_call([&](Site) { return answer(graph, emu::new_graph({})); });
}

cudaError_t cudaGraphClone(cudaGraph_t* copy, cudaGraph_t graph) {
  return graph_call(graph, [&] { return answer(copy, emu::new_graph(*graph)); });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return emu::destroy(graph); }
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) { return emu::destroy(executable); }

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return graph_call(graph, [&] {
    if (nodes == nullptr || count == nullptr) return answer(count, graph->nodes.size());
    for (size_t index = 0; index < *count; ++index) {
      nodes[index] = index < graph->nodes.size() ? &graph->nodes[index] : nullptr;
    }
    return answer(count, std::min(*count, graph->nodes.size()));
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return api_call([&](Site) {
    if (node == nullptr) return cudaErrorInvalidValue;
    return answer(type, node->work.empty() ? cudaGraphNodeTypeEmpty : node->work.front().type);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, size_t count) {
  return graph_call(graph, [&] {
    for (size_t edge = 0; edge < count; ++edge) {
      if (!emu::holds(*graph, from[edge]) || !emu::holds(*graph, to[edge]) ||
          !to[edge]->dependencies.insert(from[edge]->index).second) {
        return cudaErrorInvalidValue;
      }
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
  return graph_call(graph, [&] {
    if (executable == nullptr || emu::in_order(*graph).size() != graph->nodes.size())
      return cudaErrorInvalidValue;
    *executable = new CUgraphExec_st{*graph};
    emu::live_graphs().insert(*executable);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* outcome) {
  return graph_call(graph, [&] {
    if (!emu::live_graphs().contains(executable)) return cudaErrorInvalidValue;
    const auto edges = &CUgraphNode_st::dependencies;
    const bool is_alike = std::ranges::equal(executable->nodes, graph->nodes, {}, edges, edges);
    answer(outcome,
           cudaGraphExecUpdateResultInfo{
               is_alike ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged,
               nullptr, nullptr});
    if (!is_alike) return cudaErrorGraphExecUpdateFailure;
    executable->nodes = graph->nodes;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return emu::queue_graph(executable, stream);
}

}  // namespace emu_device
