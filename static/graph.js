// Draws a node's neighbourhood with Cytoscape. Labels go to a canvas, so they stay text.

// The layout knows nothing of the frame's shape, and labels need width more than height.
function spreadAcross(graph) {
  const { w, h } = graph.nodes().boundingBox();
  const stretch = Math.min(2.5, Math.max(1, graph.width() / graph.height() / (w / h)));
  graph.nodes().positions((node) => ({ x: node.position("x") * stretch, y: node.position("y") }));
  graph.fit(undefined, 24);
  graph.zoom(Math.min(1, graph.zoom()));
  graph.center();
}

function drawGraph(container) {
  const { nodes, edges } = JSON.parse(container.dataset.elements);
  const theme = getComputedStyle(container);
  const colourOf = (node) => {
    const legend = document.querySelector(`.legend[data-kind="${CSS.escape(node.data("kind"))}"]`);
    return getComputedStyle(legend, "::before").backgroundColor;
  };
  const text = {
    "color": theme.color,
    "font-family": "Inter, sans-serif",
    "text-outline-color": theme.backgroundColor,
    "text-outline-width": 2,
  };
  const graph = cytoscape({
    container,
    elements: { nodes: nodes.map((data) => ({ data })), edges: edges.map((data) => ({ data })) },
    minZoom: 0.3,
    maxZoom: 2,
    layout: {
      name: "cose",
      animate: false,
      nodeDimensionsIncludeLabels: true,
      idealEdgeLength: () => 70,
      nodeRepulsion: () => 30000,
    },
    style: [
      {
        selector: "node",
        style: {
          ...text,
          "label": "data(label)",
          "width": 16,
          "height": 16,
          "background-color": colourOf,
          "font-size": 15,
          "text-valign": "bottom",
          "text-margin-y": 4,
          "text-wrap": "wrap",
          "text-max-width": 190,
          "text-events": "yes",
        },
      },
      { selector: "node[?centre]", style: { "width": 30, "height": 30, "font-weight": 600 } },
      {
        selector: "edge",
        style: {
          "width": 1.25,
          "curve-style": "bezier",
          "line-color": theme.borderTopColor,
          "target-arrow-color": theme.borderTopColor,
          "target-arrow-shape": "triangle",
        },
      },
      { selector: "edge[!confirmed]", style: { "line-style": "dashed" } },
      { selector: "edge.near", style: { ...text, "label": "data(label)", "font-size": 13, "width": 2.5 } },
    ],
  });
  spreadAcross(graph);
  graph.on("resize", () => spreadAcross(graph));
  graph.on("tap", "node", ({ target }) => location.assign(target.data("href")));
  graph.on("mouseover mouseout", "node", ({ target, type }) => {
    container.classList.toggle("over", type === "mouseover");
    target.connectedEdges().toggleClass("near", type === "mouseover");
  });
}

function drawIfEmpty() {
  const container = document.querySelector("#graph:empty");
  if (container) drawGraph(container);
}

document.fonts.ready.then(drawIfEmpty);
document.addEventListener("htmx:afterSettle", drawIfEmpty);
