for (const figure of document.querySelectorAll("figure:has(.steps)")) {
  const frames = JSON.parse(figure.dataset.frames).map((rows) => rows.join(""));
  const moves = JSON.parse(figure.dataset.moves);
  const [back, forward] = figure.querySelectorAll("button");
  let step = 0;
  const draw = () => {
    const landed = step ? frames[step - 1].indexOf("*") : -1;
    figure.querySelectorAll(".board span").forEach((square, place) => {
      square.textContent = square.dataset.cell = frames[step][place];
      square.classList.toggle("moved", place === landed);
    });
    figure.querySelector("output").value = `${step} / ${moves.length} ${moves[step - 1] ?? ""}`;
    back.disabled = step === 0;
    forward.disabled = step === moves.length;
  };
  for (const button of [back, forward]) {
    button.addEventListener("click", () => {
      step += Number(button.dataset.step);
      draw();
    });
  }
  draw();
}
