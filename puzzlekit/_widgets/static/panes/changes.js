export default function changes() {
  return {};
}
