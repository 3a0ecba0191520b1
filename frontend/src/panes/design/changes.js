import { useRef } from "preact/hooks";
import { plural } from "../../dom.js";
import { Button, Fold, Message, Slot, useBench } from "../parts.js";

function finding({ pictures, at, move, comparing, same }) {
  if (pictures)
    return (
      <strong>{at ? `Move ${at} (${move}) now goes differently.` : "The opening is now different."}</strong>
    );
  if (comparing) return "Replaying…";
  return same ? `Your ${plural(same, "move")} went just as before.` : null;
}

function Changed({ model, stop, broke, compare }) {
  const { link } = useBench();
  return (
    <Message kind="changed" class="pk-row" dismiss="Hide what changed">
      <p>
        {finding(model)}
        {model.pictures && broke && " A kept line broke."}
      </p>
      {model.listed.map((line) => (
        <code class="pk-chip pk-designers">{line}</code>
      ))}
      <span class="pk-for-players">The rules have changed.</span>
      {model.pictures && (
        <Button class="pk-link" onClick={() => link.send("timeline", "go", { index: model.at })}>
          Go there
        </Button>
      )}
      {model.pictures && (
        <Button class="pk-link pk-designers" onClick={compare}>
          Compare
        </Button>
      )}
      {stop && <p class="pk-caption">{stop[1]} The later moves are kept.</p>}
    </Message>
  );
}

/** The session writes this markup, with all text escaped. */
const Figure = ({ markup, caption }) => (
  <figure>
    <div
      role="img"
      aria-label={`The board ${caption.toLowerCase()} the change`}
      dangerouslySetInnerHTML={{ __html: markup }}
    />
    <figcaption class="pk-caption">{caption}</figcaption>
  </figure>
);

export default function Changes({ model, models: { timeline, lines } }) {
  const fold = useRef(null);
  function compare() {
    fold.current.closest(".pk-card").open = fold.current.open = true;
    fold.current.scrollIntoView({ block: "nearest" });
  }
  const broke = lines?.named.some((line) => !line.holds);
  return (
    <>
      {model && (
        <Changed
          key={String(model.listed)}
          model={model}
          stop={timeline?.stop}
          broke={broke}
          compare={compare}
        />
      )}
      <Slot name="rules">
        {model?.pictures && (
          <Fold ref={fold} name="changes" title="Your play, before and after">
            <div class="pk-pair">
              {model.pictures.map((markup, side) => (
                <Figure markup={markup} caption={side ? "After" : "Before"} />
              ))}
            </div>
            {model.facts.length > 0 && (
              <table>
                <tr>
                  {["Fact", "Before", "After"].map((name) => (
                    <th>{name}</th>
                  ))}
                </tr>
                {model.facts.map(([name, ...values]) => (
                  <tr>
                    <th scope="row">{name}</th>
                    {values.map((value) => (
                      <td>{value}</td>
                    ))}
                  </tr>
                ))}
              </table>
            )}
            {model.secret && <p class="pk-caption">Turn on reveal to see all the facts that differ.</p>}
          </Fold>
        )}
      </Slot>
    </>
  );
}
Changes.reads = ["timeline", "lines"];
