// Streamlit calls this again whenever the data changes.
export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".viewer");
  const viewer = (root.viewer ??= new Viewer(root));
  viewer.update(data, setStateValue);
  return () => root.isConnected || viewer.close();
}
