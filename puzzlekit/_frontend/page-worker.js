var d="/page",w=e=>import(URL.createObjectURL(new Blob([e],{type:"text/javascript"}))).catch(()=>b(e));function b(e){let t=new TextDecoder().decode(e).replaceAll("import.meta.url","location.href").replace(/\bexport default (\w+)/,"return { default: $1 }").replace(/\bexport\{(\w+) as loadPyodide[^}]*\}/,"return { loadPyodide: $1 }");return new Function(`"use strict";${t}`)()}async function h(e,t){self.importScripts=void 0,self.fetch=async s=>new Response(e[String(s).split("/").pop()],{headers:{"Content-Type":"application/wasm"}});let a=WebAssembly.compile(e["pyodide.asm.wasm"]);WebAssembly.instantiateStreaming=async(s,i)=>{try{return{module:await a,instance:await WebAssembly.instantiate(await a,i)}}catch(c){throw y("python",c),c}};let[o,n]=await Promise.all(["pyodide.mjs","pyodide.asm.mjs"].map(s=>w(e[s])));return o.loadPyodide({indexURL:"https://runtime.invalid/",createPyodideModule:n.default,lockFileContents:{info:{abi_version:t},packages:{}}})}function $(e,{files:t,contents:a,folders:o,setting:n,kept:s}){let i=0;for(let[r,u]of t){let p=r.startsWith("/")?r:`${d}/${r}`;e.FS.mkdirTree(p.slice(0,p.lastIndexOf("/"))),e.FS.writeFile(p,a.subarray(i,i+u)),i+=u}let c=e.pyimport("sys"),l=e.pyimport("gc");c.dont_write_bytecode=!0;for(let r of[...o].reverse())c.path.insert(0,`${d}/${r}`);e.FS.chdir(`${d}/${o[0]}`),l.disable();let f=e.pyimport("puzzlekit._page.player"),m=f.difference(n);if(m)throw Object.assign(new Error(m),{stage:"differs"});let g=f.Player(n,s,r=>postMessage(r));return l.freeze(),l.enable(),g}function y(e,t){console.error(t),postMessage({failed:e})}self.onmessage=async({data:e})=>{let t="python";try{let a=await h(e.runtime,e.abi);t="game",postMessage({reached:t});let o=$(a,e);self.onmessage=({data:n})=>{try{o.receive(n)}catch(s){y("play",s)}},postMessage({reached:"play"})}catch(a){y(a.stage??t,a)}};
/* This may include Preact.
The MIT License (MIT)

Copyright (c) 2015-present Jason Miller

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
