// Run in the page. It times the canvas and the keys by itself, and takes no word of the page's for either.
async () => {
  const { Grid } = await import(document.querySelector("script").src);
  const { put } = Grid.prototype, { fillRect } = CanvasRenderingContext2D.prototype;
  const afterFrame = new MessageChannel();
  let grid, drawn = null;
  Grid.prototype.put = function (...given) {
    grid = this;
    put.apply(this, given);
  };
  CanvasRenderingContext2D.prototype.fillRect = function (...given) {
    if (grid && drawn === null) {
      drawn = grid.text;
      afterFrame.port2.postMessage(null);
    }
    fillRect.apply(this, given);
  };
  afterFrame.port1.onmessage = () => {
    noteShown(drawn, performance.timeOrigin + performance.now());
    drawn = null;
  };
  addEventListener("keydown", (event) => notePressed(event.key, performance.timeOrigin + event.timeStamp));
}
